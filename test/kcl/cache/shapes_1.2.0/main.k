kind = "Square"
