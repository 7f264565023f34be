FROM python:3.11-slim

COPY requirements.txt /tmp/
RUN pip install --no-cache-dir --requirement /tmp/requirements.txt
COPY . /tmp/source
RUN pip install --no-cache-dir --no-deps /tmp/source \
    && rm -r /tmp/source \
    && useradd --create-home termsite \
    && install --directory --owner termsite --mode 700 /data

USER termsite
# The compiled code and the optional embedding model are kept with the data, so they outlast a container.
ENV TERMSITE_DATA_DIR=/data NUMBA_CACHE_DIR=/data/cache/numba HF_HOME=/data/cache/models
VOLUME /data
EXPOSE 8000
CMD ["termsite", "serve", "--host", "0.0.0.0"]
