"""What checks a tree and its claim.

replay.py       every word through a tree at once
verifier.py     the `Report` of a replay, and the `TreeFile` that is saved only if it is sound
audit.py        a tree against the optimum and against its own claim: `Audit` and `Slip`
certificate.py  the `Certificate` of that claim; prover.py has the `Prover` that finds its steps
cover_prover.py the same for a tree with covered words

The first two import nothing of the search, so that a bug there cannot vouch for itself.
"""
