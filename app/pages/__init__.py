"""From the chapters' folders to HTML: the course, its Markdown and its drawings."""
