"""The known mistakes. Each entry stands right below the models that it is made of."""
