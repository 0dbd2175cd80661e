"""Values to pictures, each written once for widgets, `.plot()` and reports."""
