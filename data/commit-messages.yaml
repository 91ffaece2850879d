# What tools write into commit messages. Each item is the start of a line.

# The hash of the commit that was copied follows. The first is the publishing bot's, in a staging repository.
copyMarks: ["Kubernetes-commit: ", "(cherry picked from commit "]

# A merge bot puts this above the title of the pull request.
preambles: ["Automatic merge from submit-queue"]
