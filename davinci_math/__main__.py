"""`python -m davinci_math` is the `davinci-math` command."""

from davinci_math.cli import main

if __name__ == "__main__":
    main()
