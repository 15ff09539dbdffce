def fits(documents):
    return False
