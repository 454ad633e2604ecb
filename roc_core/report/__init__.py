"""An analysis as text, tables and documents."""
