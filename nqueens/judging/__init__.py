"""Run someone's program for n=1 to 9, and judge it. Only the command line may import this.

| Step | Modules |
| --- | --- |
| Find the programs | `submissions`, with `entries`, `layouts` and `work` for a class |
| Copy and build one | `copying`, `helpers`, `source_file`, and its class in `languages` |
| Run it | `calling` and `returned` for a LeetCode method, or else `printing` |
| Keep it in bounds | `process` and `sandbox` |
| Decide | `programs` chooses how to run it, and `sizes` gives the verdict |
| Tell | `explaining`, `evidence`, `reports`, `rows`, `records` and `feedback` |
"""
