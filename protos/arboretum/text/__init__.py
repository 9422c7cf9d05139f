"""The API's messages as words and grids, for terminals, mail and webhooks alike.

Messages go in and strings come out. Nothing here prints, or knows of a server or a client. Times
are written in this device's time zone unless one is given, and `words.time_left` reads its clock.

What the server sends to players is marked, and comes in the reader's language. What only the
terminal prints is in English.

    language    the reader's language, and marking what is translated
    species     each species' letter and name, and which of them a game uses
    durations   reading and writing lengths of time
    words       cards, cells, actions, players and times, and lining up columns
    story       events as sentences
    table       a game as it stands: grids, piles, the hand, and whose turn it is
    sheet       the score sheet, and who won and why
    terms       a game's deal, clock and rules options
    listing     lists of games
    chat        chat messages and notes
    frames      the positions of a replay
    review      a bot's review of a game, and its hints
    reasons     why a move is good
    players     profiles, ratings and lists of players
    leagues     standings, pairings and a league's terms
    admission   what an invitation says on a server that needs a code

A sentence that only a notice or a letter needs is in the server's `notifications`.
"""
