"""One module of charts for each page, all drawn through `plot`."""
