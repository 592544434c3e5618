"""What the two commands share: the command group, its options, output and progress."""
