"""The curve and its summaries: counts, areas, precision and calibration."""
