"""Each output format: the terminal, JSON, HTML, spreadsheets and scripts."""
