geography = "eu"
