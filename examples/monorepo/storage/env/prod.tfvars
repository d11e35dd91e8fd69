geography = "us"
