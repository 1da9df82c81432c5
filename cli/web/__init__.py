"""The page: routes, templates and scripts. It shows state and sends lines, and knows no rule."""
