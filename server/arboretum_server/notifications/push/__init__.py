"""Web Push: notices on the devices whose browsers have subscribed."""
