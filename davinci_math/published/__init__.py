"""The published analysis of Da Vinci Diamonds Keno, and how it compares with the exact figures."""
