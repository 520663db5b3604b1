name: nlgmetrics
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.8
  - nltk>=3.10.2
  - numpy>=1.26
  - pytorch-cpu>=2.6
  - transformers>=5.0
  - spacy>=3.8
  - spacy-model-en_core_web_sm
