"""Cells → drafts: which cell is which table's pay, bet or claim. No amount is read here."""
