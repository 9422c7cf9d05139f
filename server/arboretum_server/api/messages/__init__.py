"""From reports to the API's messages. Nothing here is given a secret, so none can leak."""
