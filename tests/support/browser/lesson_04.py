SCORES = [6 / 7]  # The longest common subsequence is all the words but "a".
