SCORES = [6 / 7]  # All the words but "a".
