"""`python -m aegis`."""

from aegis.cli.main import main

if __name__ == "__main__":
    main()
