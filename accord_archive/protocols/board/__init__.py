"""Board: any group that votes or gives verdicts, under rules of its own choosing."""
