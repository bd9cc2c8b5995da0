image_width: 640
image_height: 480
camera_name: second_camera
camera_matrix:
  rows: 3
  cols: 3
  data: [566.204024, 0.000000, 318.093580, 0.000000, 567.160708, 238.696313, 0.000000, 0.000000, 1.000000]
distortion_model: plumb_bob
distortion_coefficients:
  rows: 1
  cols: 5
  data: [0.025785, -0.050697, 0.002399, 0.005996, 0.000000]
rectification_matrix:
  rows: 3
  cols: 3
  data: [1.000000, 0.000000, 0.000000, 0.000000, 1.000000, 0.000000, 0.000000, 0.000000, 1.000000]
projection_matrix:
  rows: 3
  cols: 4
  data: [566.204024, 0.000000, 318.093580, 0.000000, 0.000000, 567.160708, 238.696313, 0.000000, 0.000000, 0.000000, 1.000000, 0.000000]
