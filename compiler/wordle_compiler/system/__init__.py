"""What any program needs. Nothing here knows the rules of Wordle.

errors.py     the errors that a user is shown
effort.py     `Effort`: a search's threads, time, work and stop; shares.py divides them
files.py      writing a file so that a failure damages nothing
outputs.py    `Output`: a file for the user, and what it may replace
cache.py      `Shelf`: what is kept between runs
downloads.py  fetching an address
progress.py   showing how far a search is, and listening for Ctrl-C
tabular.py    `Tabular`: a result that is a list, and its table
prose.py      words and figures in sentences
libraries.py  whether the compiler's libraries are installed
purposes.py   what to call each module of kernels while it is compiled
"""
