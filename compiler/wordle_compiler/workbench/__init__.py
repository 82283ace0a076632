"""What is done with a finished tree. None of it needs a search.

position.py  `show_position`: one position, and how its games end
diff.py      `diff_trees`: where two trees part ways
exchange.py  export and import
"""
