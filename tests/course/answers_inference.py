"""The statistics, the standard error and the interval's end are those of R's glm."""

ANSWERS = {
    "again": "C",
    "spread": "B",
    "errors": "0.0593",
    "wald": "5.9594",
    "ratio": "8.2988",
    "score-test": "7.9311",
    "hauck-donner": "C",
    "profile": "0.285",
    "coverage": "B",
    "goodness": "8 - 2",
}
