"""`python -m yatzy_math`."""

from yatzy_math.cli import main

if __name__ == "__main__":
    main(prog_name="yatzy-math")
