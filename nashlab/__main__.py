"""`python -m nashlab`."""

from nashlab.cli import main

if __name__ == "__main__":
    main()
