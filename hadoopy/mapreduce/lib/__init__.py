"""The new API's library of formats, mappers, reducers and partitioners."""
