"""One file for each command. exchange.py has `export` and `import`; solve.py is `wordle-solve`."""
