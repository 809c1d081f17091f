kind = "Circle"
