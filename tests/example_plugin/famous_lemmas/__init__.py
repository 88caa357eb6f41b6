from claimbook import Document

document = Document(
    title="Famous lemmas of ML theory",
    assessment="Results that are often quoted, in their usual forms. They were transcribed by a model and follow "
    "no one text. Two are false as they are usually quoted.",
)
