"""Values to words: number formats, APA text, napkin steps and reports."""
