"""Files that a test writes hundreds of times."""


def write_anew(path, data):
    """Some file systems wait for the disk when a file is overwritten, but not when it is new."""
    path.unlink(missing_ok=True)
    path.write_bytes(data)
