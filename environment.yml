# conda env create -f environment.yml && conda activate chapter3 && python run.py lab
name: chapter3
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11  # Binder reads only an exact version
  - anywidget>=0.11
  - charset-normalizer>=3.4
  - contourpy>=1.3
  - defusedxml>=0.7
  - ipython>=9
  - ipywidgets>=8.1.4
  - joblib>=1.4
  - jupyterlab>=4.4
  - lazy-loader>=0.4
  - matplotlib-base>=3.10.7
  - numpy>=2.2
  - openpyxl>=3.1
  - pandas>=2.3
  - pillow>=11
  - psutil>=6
  - scikit-learn>=1.9
  - scipy>=1.15
  - threadpoolctl>=3.5
  - pip
  - pip:
      - -e .  # a local path makes Binder copy the repository before it installs
