"""What turns notebooks into other things: a student's copy, homework, the book and Colab's copies."""
