"""Who plays whom. Players are numbered from 0, and the first at a table starts."""

Table = tuple[int, ...]
