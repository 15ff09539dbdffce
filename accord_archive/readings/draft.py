def draft(documents, title):
    from accord_archive.readings.facts import Reading

    return Reading("board", title, by="x")
