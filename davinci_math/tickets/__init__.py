"""Several cards on one draw: way tickets and multi-card keno."""

from davinci_math.tickets.ticket import Ticket

__all__ = ["Ticket"]
