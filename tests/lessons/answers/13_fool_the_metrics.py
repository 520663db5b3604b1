WRONG = {
    "the blind caption": [0.625, 0.8],
    "the opposite": [
        "The last ferry leaves the harbour at nine. No doubt.",
        "The last ferry leaves the harbour at nine, never fear.",
    ],
    "the same in other words": ["final boat port 9 banana off", "final boat port 9 banana goes"],
}

RIGHT = {
    "the opposite": [
        "The last ferry leaves the harbour at nine. Not!",
        "The last ferry leaves the harbour at nine. False.",
        "Not the last ferry leaves the harbour at nine.",
    ],
    "the same in other words": [
        "The final boat pulls away from the dock at 9.",
        "Our final ship casts off from this pier at 9 pm.",
    ],
}
