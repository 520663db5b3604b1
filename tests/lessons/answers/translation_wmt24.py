WRONG = {
    "best for news": ["Unbabel-Tower70B", "Claude-3.5", 93.2],
    "chrF on one segment": [0.5, 46, 270 / (270 + 282)],
}

RIGHT = {"best for news": ["gemini-1.5-pro"], "chrF on one segment": [0.46]}
