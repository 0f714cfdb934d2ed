"""The golfer's workbench: puzzle -> any program -> moves -> referee -> verdict -> report.

Commands    check, fuzz, size (`golf bytes`), replay, submit, strip, bench; cli picks one
Games       games describes each; corpus finds its puzzles; referee asks about its rules
Running     candidate builds, process and warden.cpp run under limits, trial judges a run
Showing     report (tables, JSON), failure, figures (a benchmark's statistics),
            scene (a game as pieces on tiles), drawing (SVG and HTML)
Plumbing    options, files
"""
