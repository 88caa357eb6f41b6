from claimbook import Document

document = Document(title="Semigroup Reasoning Model: A Scalpel", authors="Zixi Li")
