WRONG = {
    "experts agree": [57, 0.5],
    "CIDEr with one reference": [0.299, 0.308],  # Against the mean rating; BLEU-4's.
}

RIGHT = {"experts agree": [0.57], "CIDEr with one reference": [0.29]}
