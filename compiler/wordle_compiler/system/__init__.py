"""What any program needs. Nothing here knows the rules of Wordle.

errors.py     the errors that a user is shown
effort.py     `Effort`: the threads, time and memory that a search may use
files.py      writing a file so that nothing is lost
cache.py      `Shelf`: what is kept between runs
downloads.py  fetching an address
progress.py   showing how far a search is, and listening for Ctrl-C
prose.py      words and figures in sentences
libraries.py  whether the compiler's libraries are installed
purposes.py   what to call each module of kernels while it is compiled
"""
