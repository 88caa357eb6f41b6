from claimbook import Document

document = Document(title="The transformer is not excused")
