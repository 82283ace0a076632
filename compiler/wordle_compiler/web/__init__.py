"""A tree in a browser, and the solver in JavaScript.

solver/, explorer/  the JavaScript solver, and the page around it; bundler.py joins their modules
solver_data.py      what the solver needs to know about a tree, and the solver as one module
page.py, app.py     the web page, and the folder that makes it an app
"""
