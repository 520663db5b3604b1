"""Texts that several lessons use, written for the course."""

FERRY = [
    "The last ferry leaves the harbour at nine.",
    "The final boat departs from the port at nine.",
]
TREES = ("姐姐周末在河边种了三棵树。", ["姐姐周末在河边种了两棵树。"])

STORM = "A storm closed the bridge on Monday."

CAPTIONS = {  # Eight imaginary photographs, each described three times.
    "kite": [
        "a red kite flies over the beach",
        "a boy flies a red kite on the beach",
        "a kite in the sky",
    ],
    "dog": [
        "a dog runs on the beach",
        "a wet dog is running on the sand",
        "a brown dog by the sea",
    ],
    "bicycle": [
        "a man rides a bicycle in the street",
        "a man on a red bicycle",
        "a cyclist in the city",
    ],
    "cats": [
        "two cats sleep on a sofa",
        "a pair of cats on the couch",
        "two cats are asleep in the sun",
    ],
    "market": [
        "a woman sells fruit in the market",
        "a stall of apples",
        "a woman at a fruit stall",
    ],
    "snow": [
        "a child plays in the snow",
        "a boy in a red hat makes a snowman",
        "a snowman in the garden",
    ],
    "train": [
        "a train waits in the station",
        "a man boards a train",
        "a blue train at the platform",
    ],
    "horse": ["a horse stands in the field", "a girl feeds a brown horse", "a horse on the grass"],
}
