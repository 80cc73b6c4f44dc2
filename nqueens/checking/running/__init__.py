"""Run someone's program for n=1 to 9, and judge it. Only the command line may import this.

The program runs with our own rights. The limits here catch mistakes, and are no sandbox.
"""
