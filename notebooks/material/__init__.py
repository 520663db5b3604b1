"""What the notebooks import by name. Keep this folder with them.

    NAME.py             a lesson's examples, steppers and pictures
    exercises/NAME.py   its exercises, with their answers and hints

You may edit any of it. Then restart the notebook's kernel, since Python reads a module only once.
"""
