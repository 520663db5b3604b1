SCORES = [1]  # The two differ only in an article.
