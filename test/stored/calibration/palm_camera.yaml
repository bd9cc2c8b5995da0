image_width: 320
image_height: 240
camera_name: palm_camera
camera_matrix:
  rows: 3
  cols: 3
  data: [222.858953, 0.000000, 158.625959, 0.000000, 223.275686, 121.237635, 0.000000, 0.000000, 1.000000]
distortion_model: plumb_bob
distortion_coefficients:
  rows: 1
  cols: 5
  data: [-0.024735, 0.042124, -0.001820, -0.001025, 0.000000]
rectification_matrix:
  rows: 3
  cols: 3
  data: [1.000000, 0.000000, 0.000000, 0.000000, 1.000000, 0.000000, 0.000000, 0.000000, 1.000000]
projection_matrix:
  rows: 3
  cols: 4
  data: [222.858953, 0.000000, 158.625959, 0.000000, 0.000000, 223.275686, 121.237635, 0.000000, 0.000000, 0.000000, 1.000000, 0.000000]
