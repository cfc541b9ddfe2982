"""The report: sections gathered from the analyses, and written as one offline page."""
