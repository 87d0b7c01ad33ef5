"""What commands print: rows, paragraphs and plots."""
