"""The quizzes: a module for each assignment, with a function `quiz(dice)`."""
